-- A valley of stone columns at sunset: thousands of objects, hundreds of lights and the sun's shadows, by deferred
-- shading. Along the bottom are its targets: albedo, normals, distance, the shadow cascades, light and glow.

-- A six-sided column from y = 0 to 1.
local column, corners = {}, 0
local function face(...)
  for _, corner in ipairs { ... } do
    column[#column + 1] = { position = corner }
  end
  for i = 2, select("#", ...) - 1 do
    column[#column + 1] = { corners, corners + i - 1, corners + i }
  end
  corners = corners + select("#", ...)
end
local function corner(side, y)
  return { math.sin(side * math.pi / 3), y, math.cos(side * math.pi / 3) }
end
for side = 0, 5 do
  face(corner(side, 0), corner(side + 1, 0), corner(side + 1, 1), corner(side, 1))
end
face(corner(0, 1), corner(1, 1), corner(2, 1), corner(3, 1), corner(4, 1), corner(5, 1))

local stones = {}
for i = 1, 8 do
  local shade = 0.13 + i * 0.016
  stones[i] = { values = { Color = { shade, shade * 0.97, shade * 0.95 }, Roughness = 0.5, Specular = 0.05 } }
end

local entities = {
  { name = "camera", camera = { field_of_view = 44, near = 0.5, far = 160 }, position = { 1, 12.5, -31 },
    look_at = { 0, 3.4, 4 }, animation = { sway = { 4, 0, 0 }, period = 30 } },
  { name = "sun", light = { kind = "directional", color = { 1, 0.42, 0.14 }, intensity = 4.2, shadows = true },
    rotation = { 13, 112, 0 } },
  { name = "sky", mesh = "cube", material = "sky.fx", margin = 80, shadow = false },
}

local function river_at(z)
  return 7 * math.sin(z * 0.085 + 0.9)
end

local function height_at(x, z)
  local bank = 1 - math.exp(-((x - river_at(z)) / 17) ^ 2)
  return 0.6 + bank * (8.5 + 2.6 * math.sin(x * 0.21 + 1) * math.cos(z * 0.17) + 1.5 * math.sin(z * 0.33 + x * 0.1))
end

for row = -16, 56 do
  local z = row * 1.5
  local reach = math.floor(16 + (row + 16) * 0.55)
  for place = -reach, reach do
    local x = (place + row % 2 / 2) * math.sqrt(3)
    local spire = math.random() < 0.018 and 1.5 + 3.5 * math.random() or 0
    entities[#entities + 1] = {
      mesh = column, material = stones[math.random(#stones)],
      position = { x, 0, z }, scale = { 0.96, height_at(x, z) + 0.7 * math.random() + spire, 0.96 },
    }
  end
end

local glows = {}
for i, color in ipairs { { 0.02, 0.4, 1 }, { 0.02, 0.75, 0.7 }, { 1, 0.04, 0.25 }, { 0.22, 0.1, 1 }, { 0.02, 0.55, 1 } } do
  local emissive = { color[1] * 22, color[2] * 22, color[3] * 22 }
  glows[i] = { color = color, material = { values = { Color = { 0, 0, 0 }, Emissive = emissive } } }
end

for _ = 1, 300 do
  local z = -21 + 100 * math.random()
  local x = river_at(z) + 21 * (math.random() - math.random())
  local glow = glows[math.random(#glows)]
  entities[#entities + 1] = {
    position = { x, height_at(x, z) + 1.7, z }, light = { color = glow.color, intensity = 5.5, range = 2.7 },
    mesh = "cube", material = glow.material, scale = 0.075, rotation = { 35, 0, 45 }, shadow = false,
    animation = {
      spin = { 0, 90, 0 }, sway = { 1, 0.3, 1 },
      period = { 5 + 5 * math.random(), 3 + 2 * math.random(), 5 + 5 * math.random() },
      phase = { 360 * math.random(), 360 * math.random(), 360 * math.random() },
    },
  }
end

return {
  pipeline = "deferred", ambient = { 0.05, 0.08, 0.19 }, glow = 0.7, samples = 4,
  shadows = { size = 1024, distance = 130 }, show_targets = true, entities = entities,
}
