// What only Direct3D 10 can use is checked or skipped, and a cbuffer's variables are ordinary parameters.
cbuffer Frame : register(b0) { float4 Tint : packoffset(c0) = { 1, 2, 3, 4 }; };
BlendState Additive { BlendEnable[0] = true; };
Texture2DArray<float4> Layers;
struct Corner { float4 position : SV_Position; };
[maxvertexcount(3)] void grow(triangle Corner corners[3], inout TriangleStream<Corner> stream)
{
    corners[0].position += Layers.Load(asint(Tint));
    stream.Append(corners[0]);
}
float4 shade() : SV_Target { return Tint; }
technique10 Newer { pass { SetGeometryShader(CompileShader(gs_4_0, grow())); } }
technique Older { pass { SetPixelShader(CompileShader(ps_2_0, shade())); } }

//> draw
//> expect = 1 2 3 4
