// Triangles are culled before they become lines. Positions are in the pixels of a 4x4 target.
float4 place(float2 pixel : POSITION) : POSITION { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, 0, 1); }
float4 shade() : COLOR { return 1; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> skip es only some drivers have fill modes
//> refuse bare FillMode
//> state FillMode = Wireframe;
//> vertices triangle-list POSITION:FLOAT2 = 1 1  1 21  21 1
//> draw
//> expect = 0 0 0 0
//> state CullMode = CW;
//> draw
//> expect 2 1 2 1 = 1 1 1 1
//> expect 2 2 2 2 = 0 0 0 0
