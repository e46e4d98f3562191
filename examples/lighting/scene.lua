-- Normal-mapped surfaces under moving coloured lights: a pass for each light, added up in HDR and tone-mapped.

-- A colour map and a normal map, which masonry.fx paints.
local function masonry(values)
  return {
    tNewDiffuse = { effect = "masonry.fx", technique = "Colors", size = 512, values = values },
    tNewBump = { effect = "masonry.fx", technique = "Normals", size = 512, values = values },
  }
end

local bricks = masonry { Stones = { 4, 8 }, StoneColor = { 0.74, 0.66, 0.58 } }
local flags = masonry { Stones = { 4, 4 }, Stagger = 0, Wear = 0.55, Polish = 0.5, StoneColor = { 0.6, 0.61, 0.64 } }
local mosaic = masonry { Stones = { 8, 8 }, Wear = 0.15, Polish = 1, Bevel = 0.028, StoneColor = { 0.88, 0.87, 0.85 } }

local function surface(maps, across, down)
  local tiling = { NewDiffuseUTile = across, NewDiffuseVTile = down, NewBumpUTile = across, NewBumpVTile = down }
  return { effect = "surface.fx", textures = maps, values = tiling }
end

local wall, pillar, plinth = surface(bricks, 4, 2), surface(bricks, 0.25, 2), surface(flags, 0.5, 0.25)

local entities = {
  { name = "camera", camera = { field_of_view = 42, far = 50 }, position = { -2.6, 2.7, -7.6 }, look_at = { 0.2, 1.25, 0 } },
  { name = "floor", mesh = "quad", material = surface(flags, 4, 4), scale = 8, position = { 0, 0, -4 }, rotation = { 90, 0, 0 } },
  { name = "back wall", mesh = "quad", material = wall, scale = { 8, 3.5, 1 }, position = { 0, 3.5, 3.5 } },
  { name = "side wall", mesh = "quad", material = wall, scale = { 8, 3.5, 1 }, position = { 6.5, 3.5, -4 }, rotation = { 0, 90, 0 } },
  { name = "plinth", mesh = "cube", material = plinth, scale = { 0.9, 0.25, 0.9 }, position = { 0, 0.25, 0 } },
  { name = "globe", mesh = "sphere", material = surface(mosaic, 4, 2), scale = 1.1, position = { 0, 1.6, 0 },
    animation = { spin = { 0, 8, 0 } } },
  { name = "ring", mesh = "torus", material = surface(mosaic, 4, 1), position = { 3, 1.02, -0.6 },
    rotation = { 80, -5, 0 }, animation = { spin = { 0, -14, 0 } } },
  { name = "block", mesh = "cube", material = surface(mosaic, 0.75, 0.75), scale = 0.55, position = { -2.8, 0.55, -0.2 },
    rotation = { 0, 28, 0 } },
}

for x = -6, 6, 4 do
  entities[#entities + 1] = { mesh = "cube", material = pillar, scale = { 0.45, 3.5, 0.45 }, position = { x, 3.5, 3.3 } }
end

-- Each light goes round an ellipse, and carries a bulb.
local function lamp(name, color, centre, sway, period, phase)
  local bulb = { values = { Color = { 0, 0, 0 }, Specular = 0, Emissive = { color[1] * 40, color[2] * 40, color[3] * 40 } } }
  entities[#entities + 1] = {
    name = name, position = centre, light = { color = color, intensity = 3.2, range = 4.6 },
    animation = { sway = sway, period = { period, period / 2, period }, phase = { phase, phase, phase + 90 } },
    children = { { mesh = "sphere", material = bulb, scale = 0.055 } },
  }
end

lamp("amber", { 1, 0.42, 0.08 }, { 0, 2.1, 0 }, { 2.1, 0.4, 2 }, 9, 235)
lamp("blue", { 0.08, 0.36, 1 }, { 0, 1.5, 0 }, { 1.8, 0.4, 2.3 }, 9, 125)
lamp("rose", { 1, 0.08, 0.3 }, { 3.6, 2.5, 1.2 }, { 1.2, 0.6, 0.8 }, 7, 40)
lamp("green", { 0.06, 0.8, 0.5 }, { -3.6, 1.9, 1.5 }, { 1.4, 0.4, 0.6 }, 11, 340)

return { ambient = { 0.02, 0.024, 0.04 }, glow = 0.7, samples = 4, filtering = "linear", entities = entities }
