// VPOS counts whole pixels from the top left, ddy points down, and a clockwise face is the front.
void place(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) {}
float4 shade(float2 at : VPOS, float face : VFACE, float2 uv : TEXCOORD0) : COLOR
{
    return float4(at, ddy(uv.y), face > 0 ? 1 : -1);
}
technique { pass { CullMode = None; VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect 0 0 = 0 0 0.25 1
//> expect 3 2 = 3 2 0.25 1
//> vertices triangle-list POSITION:FLOAT2 TEXCOORD0:FLOAT2 = -2 2 0 0  -2 -8 0 0  8 2 0 0
//> draw
//> expect 1 1 = 1 1 0 -1
