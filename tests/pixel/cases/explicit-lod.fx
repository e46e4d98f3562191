// tex2Dlod takes its level from w.
sampler Picture = sampler_state { MinFilter = Linear; MagFilter = Linear; MipFilter = Point; };
float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2Dlod(Picture, float4(uv, 0, floor(uv.x * 4))); }

technique Main
{
    pass
    {
        PixelShader = compile ps_3_0 shade();
    }
}

//> texture picture 2x1 levels 2 = 1 0 0 0 1 0 0 0 5 0 0 0
//> bind s0 picture
//> draw
//> expect 0 0 1 4 = 1 0 0 0
//> expect 1 0 3 4 = 5 0 0 0
