-- Soap bubbles in a room at dusk.
--
--     effigy render examples/bubble/scene.lua --size 1200x600 -o bubble.png
--     effigy render examples/bubble/scene.lua --frames 90 -o bubble-%02d.png
--
-- film.bmp and room.dds are what build/bubble-art writes; its source is make_art.c.

local technique = "Assembly" -- or "Hlsl"
local use_vertex_shader = true -- false is fixed function
local use_pixel_shader = true -- likewise

local entities = {
    { name = "camera", camera = { field_of_view = 36 }, position = { 0, -0.2, -4.6 }, look_at = { 0, 0, 0 } },
    -- Its shader puts it round the eye. Its own place is out of the way of picking.
    { name = "room", mesh = "cube", position = { 0, -100, 0 }, margin = 1000, material = "room.fx" },
}

-- x, y, z and radius
local bubbles = {
    { -0.35, 0, 0, 1.08 },
    { 1.62, 0.52, 0.5, 0.56 },
    { 1.3, -0.72, -0.5, 0.3 },
    { -2.2, -0.55, 0.4, 0.44 },
    { -2.25, 0.85, 1.2, 0.26 },
    { 2.9, -0.45, 1.4, 0.3 },
    { 3.2, 1.35, 2.2, 0.17 },
    { -3.5, 0.2, 2.4, 0.15 },
    { 0.95, 1.4, 1.5, 0.13 },
}

for number, bubble in ipairs(bubbles) do
    local x, y, z, radius = table.unpack(bubble)
    entities[#entities + 1] = {
        name = "bubble " .. number,
        mesh = "sphere",
        margin = 0.1,
        position = { x, y, z },
        scale = radius,
        material = {
            effect = "bubble.fx",
            technique = technique,
            values = { Age = 1.7 * number, UseVertexShader = use_vertex_shader, UsePixelShader = use_pixel_shader },
        },
        animation = { sway = { 0.06, 0.1, 0.05 }, period = { 7 + number, 4 + number / 2, 9 } },
    }
end

return { entities = entities, samples = 4, srgb = false }
