// One of each thing that fx_2_0 can hold. sample.fxb is this file as Microsoft's fxc compiles it.
float Level = 2.5;
int Count = 1;
bool Flag = true;
float2x3 Columns = {1, 2, 3, 4, 5, 6};
row_major float2x3 Rows = {7, 8, 9, 10, 11, 12};
float4x4 View = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
float4 Table[3] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
shared float3 Sun : DIRECTION <string Label = "Sun"; int2 Range = {-1, 9};> = {0.25, 0.5, 0.75};
struct Lamp { float power : POWER; int2 cell; };
Lamp Lamps[2] = {1, 2, 3, 4, 5, 6};
string Words[2] = {"one", "three"};

texture Picture;
sampler Plain = sampler_state { Texture = <Picture>; MinFilter = Linear; MaxAnisotropy = (Count + 3); };
sampler2D Pair[2] = {sampler_state { AddressU = Clamp; }, sampler_state { Texture = <Picture>; AddressV = Mirror; }};

float4 place(float4 p : POSITION, uniform float scale) : POSITION { return p * scale; }

float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    return tex2D(Plain, uv) + tex2D(Pair[1], uv) + float4(mul(uv, Columns) + mul(uv, Rows), uv.x * (Level * Lamps[1].power));
}

VertexShader Places[2] = {compile vs_1_1 place(1), compile vs_2_0 place(2)};

technique Main <float Quality = 3;>
{
    pass Shaders <bool Last = false;>
    {
        VertexShader = (Places[Count]);
        PixelShader = compile ps_2_0 shade();
    }
    pass States
    {
        VertexShader = (Places[0]);
        PixelShader = NULL;
        CullMode = None;
        AlphaRef = (Count);
        FogEnd = (Level * 2 + Table[Count].y);
        AlphaBlendEnable = (Flag && Level > 2);
        ViewTransform = (View);
        ProjectionTransform = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
        MaterialDiffuse = {1, 2, 3, 4};
        Texture[2] = (Picture);
        Sampler[3] = (Plain);
        VertexShaderConstant[4] = (Columns);
        VertexShaderConstant[8] = (Table);
    }
}
