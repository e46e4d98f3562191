-- A Lua mesh whose corners' colours are interpolated across it.
return {
  background = { 0.07, 0.08, 0.11 },
  samples = 4,
  entities = {
    { name = "camera", camera = { height = 3.2 }, position = { 0, 0, -3 } },
    { name = "square", mesh = "square.mesh", material = "square.fx", animation = { spin = { 0, 0, 20 } } },
  },
}
