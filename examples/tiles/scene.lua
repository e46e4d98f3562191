-- An isometric tile map. Every block has the effect that tiles.xml describes, so the map is one instanced draw.
local WATER, SAND, GRASS, EARTH, ROCK, SNOW, LEAVES, ROOF = 0, 1, 2, 3, 4, 5, 6, 7
local sheet = { effect = "sheet.fx", size = { 128, 16 } }

local function tile(top, side, ripple)
  return { effect = "tiles.xml", values = { Top = top, Side = side, Ripple = ripple }, textures = { Sheet = sheet } }
end

local water, sand, grass = tile(WATER, WATER, 0.06), tile(SAND, SAND), tile(GRASS, EARTH)
local rock, snow = tile(ROCK, ROCK), tile(SNOW, ROCK)
local leaves, wood, wall, roof = tile(LEAVES, LEAVES), tile(EARTH, EARTH), tile(SNOW, SNOW), tile(ROOF, ROOF)

local entities = {
  { name = "camera", camera = { height = 19.5, far = 100 }, position = { -30, 24.3, -30 }, look_at = { 0, -0.2, 0 } },
}

local function block(material, x, z, width, bottom, top)
  entities[#entities + 1] = {
    mesh = "cube", material = material,
    position = { x, (bottom + top) / 2, z }, scale = { width / 2, (top - bottom) / 2, width / 2 },
  }
end

local function hill(x, z, centre_x, centre_z, width)
  return math.exp(-((x - centre_x) ^ 2 + (z - centre_z) ^ 2) / width ^ 2)
end

local function level_at(x, z)
  local height = 8.5 * hill(x, z, 4, 4.5, 4.2) + 4.6 * hill(x, z, -5, 3, 5) + 4.2 * hill(x, z, 4, -5, 4.6)
      + 3 * hill(x, z, -5.5, -5.5, 3) + 0.4 * math.sin(x * 0.9) * math.cos(z * 0.7)
  return math.floor(height - 0.5)
end

local function tree(x, z, ground)
  block(wood, x, z, 0.2, ground, ground + 0.4)
  for step = 0, 2 do
    block(leaves, x, z, 0.85 - step * 0.27, ground + 0.35 + step * 0.33, ground + 0.68 + step * 0.33)
  end
end

local function house(x, z, ground)
  block(wall, x, z, 0.72, ground, ground + 0.55)
  for step = 0, 2 do
    block(roof, x, z, 0.92 - step * 0.28, ground + 0.55 + step * 0.13, ground + 0.68 + step * 0.13)
  end
end

for x = -11.5, 11.5 do
  for z = -11.5, 11.5 do
    local level = math.max(level_at(x, z), 0)
    local material = level == 0 and water or level == 1 and sand or level <= 4 and grass or level <= 6 and rock or snow
    local ground = level == 0 and 0.25 or level / 2
    block(material, x, z, 1, -0.75, ground)
    local chance = math.random()
    if material == grass and chance < 0.17 then
      tree(x, z, ground)
    elseif material == grass and chance > 0.93 then
      house(x, z, ground)
    end
  end
end

return { background = { 0.09, 0.11, 0.17 }, samples = 4, entities = entities }
