// A triangle is drawn as its edges, or as its corners.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
float4 place(float3 pixel : POSITION) : POSITION { return to_clip(pixel); }
float4 shade() : COLOR { return 1; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> state CullMode = None; FillMode = Wireframe;
//> vertices triangle-list POSITION:FLOAT3 = 1 1 0  21 1 0  1 21 0
//> draw
//> expect 2 1 2 1 = 1 1 1 1
//> expect 1 2 1 2 = 1 1 1 1
//> expect 2 2 2 2 = 0 0 0 0
//> expect 0 0 4 1 = 0 0 0 0

//> clear color 0 0 0 0 depth 1
//> state FillMode = Point;
//> vertices triangle-strip POSITION:FLOAT3 = 0 0 0  3 0 0  1 2 0  3 3 0
//> draw
//> expect =
//>   1 1 1 1  0 0 0 0  0 0 0 0  1 1 1 1
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  1 1 1 1  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  1 1 1 1
