// Statics start in order, may read parameters, and keep their values between calls.
float Gain = 2;
static float Total = Gain * 2, Unset;
float grow()
{
    static float calls = 10;
    calls += 1;
    return Total += calls;
}
static const float First = grow();
float4 shade() : COLOR { return float4(First, grow(), Total, Unset); }
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> set Gain 3
//> draw
//> expect = 17 29 29 0
