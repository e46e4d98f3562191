// An array indexed by a parameter, in a profile that has no indexing, and a shader chosen by one.
float4 Table[3] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
int Index = 1;
float Choice = 0;

float4 shade(float4 uv : TEXCOORD0, uniform float scale) : COLOR { return uv.w * Table[Index].wzyx * scale; }

PixelShader Shaders[2] = {compile ps_2_0 shade(1), compile ps_2_0 shade(10)};

technique
{
    pass { PixelShader = (Shaders[Choice]); }
    pass { PixelShader = (Shaders[1]); }
}

//> draw 0
//> expect = 8 7 6 5
//> set Index 2
//> set Choice 1
//> draw 0
//> expect = 120 110 100 90
//> set Index 0
//> draw 1
//> expect = 40 30 20 10
