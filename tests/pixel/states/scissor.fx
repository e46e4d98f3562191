// The rectangle counts from the top left, for draws and clears, while ScissorTestEnable is on.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> scissor 1 0 2 3
//> state ScissorTestEnable = true;
//> draw
//> expect =
//>   0 0 0 0  1 1 1 1  1 1 1 1  0 0 0 0
//>   0 0 0 0  1 1 1 1  1 1 1 1  0 0 0 0
//>   0 0 0 0  1 1 1 1  1 1 1 1  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//> scissor 2 1 9 1
//> clear color 0 0 0 0
//> expect =
//>   0 0 0 0  1 1 1 1  1 1 1 1  0 0 0 0
//>   0 0 0 0  1 1 1 1  0 0 0 0  0 0 0 0
//>   0 0 0 0  1 1 1 1  1 1 1 1  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//> scissor 0 0 0 0
//> draw
//> expect 0 0 = 0 0 0 0
//> state ScissorTestEnable = false;
//> draw
//> expect = 1 1 1 1
