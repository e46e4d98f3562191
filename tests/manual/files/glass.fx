// Has what the manual's samples name, and draws its tint.
float4x4 Transform : WorldViewProjection = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };
float4 Tint : Diffuse < string UIName = "Colour"; > = { 1, 0, 1, 1 };
float Gain = 1;
struct Lamp { float3 position, color; };
Lamp Lamps[2];
texture Pattern, Room;
sampler Frost = sampler_state { Texture = <Pattern>; };

float4 place(float4 position : POSITION) : POSITION { return mul(position, Transform); }
float4 shade() : COLOR { return Tint * Gain; }
float4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(Frost, uv); }

technique Frosted { pass { CullMode = None; VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }
technique Deep { pass { PixelShader = compile ps_2_0 main(); } }
