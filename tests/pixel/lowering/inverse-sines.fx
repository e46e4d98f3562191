// Past 1, acos and asin follow their series and stay finite: sqrt(x - 1) * (1.5707 - 0.2121 x + 0.0743 x^2 - 0.0187 x^3).
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float zero = floor(uv.x);
    return float4(acos(zero - 0.5), asin(zero + 0.5), acos(zero + 2), asin(zero + 2));
}
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> draw
//> expect = 2.0944 0.5236 1.2937 0.2771
