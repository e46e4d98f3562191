// A texture object is read through the states of the sampler that it is given.
Texture2D Picture;
SamplerState Wrapping { Filter = MIN_MAG_MIP_POINT; AddressU = Wrap; };
SamplerState Clamping { Filter = MIN_MAG_LINEAR_MIP_POINT; AddressU = Clamp; };
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    float2 at = uv.w * 1.25;
    return float4(Picture.Sample(Wrapping, at).r, Picture.Sample(Clamping, at).r,
                  Picture.SampleLevel(Wrapping, at, 1).r, Picture.SampleGrad(Clamping, at * 0.4, 0, 0).r);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> texture picture 2x1 levels 2 = 1 0 0 0 2 0 0 0 9 0 0 0
//> set Picture picture
//> draw
//> expect = 1 2 9 1.5
