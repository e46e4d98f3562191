// The left half is clockwise and the right is not. The CCW_ states count only in TwoSidedStencilMode.
float4 shade() : COLOR { return 1; }
int Expected;
technique
{
    pass change { PixelShader = compile ps_2_0 shade(); }
    // Draws where the stencil is Expected.
    pass probe
    {
        ZFunc = Always;
        StencilFunc = Equal;
        StencilRef = (Expected);
        StencilMask = 255;
        StencilPass = Keep;
        TwoSidedStencilMode = false;
    }
}

//> vertices triangle-list POSITION:FLOAT3 =
//>   -0.25 9 0.5  -0.25 -9 0.5  -9 0 0.5
//>   -0.25 9 0.5  -0.25 -9 0.5  9 0 0.5
//> state CullMode = None; StencilEnable = true; StencilRef = 0; StencilPass = Incr; CCW_StencilPass = Decr;
//> draw change
//> clear color 0 0 0 0
//> set Expected 1
//> draw probe
//> expect = 1 1 1 1

//> state TwoSidedStencilMode = true; StencilFunc = Always; StencilPass = Incr;
//> draw change
//> clear color 0 0 0 0
//> set Expected 2
//> draw probe
//> expect 0 0 2 4 = 1 1 1 1
//> expect 2 0 2 4 = 0 0 0 0
//> clear color 0 0 0 0
//> set Expected 0
//> draw probe
//> expect 0 0 2 4 = 0 0 0 0
//> expect 2 0 2 4 = 1 1 1 1

//> clear stencil 5
//> state TwoSidedStencilMode = true; StencilFunc = Always; CCW_StencilFunc = Never; CCW_StencilFail = Invert;
//> draw change
//> clear color 0 0 0 0
//> set Expected 250
//> draw probe
//> expect 0 0 2 4 = 0 0 0 0
//> expect 2 0 2 4 = 1 1 1 1

//> clear stencil 5
//> state TwoSidedStencilMode = true; ZFunc = Never; StencilFunc = Always; CCW_StencilFunc = Always; CCW_StencilZFail = Zero;
//> draw change
//> clear color 0 0 0 0
//> set Expected 0
//> draw probe
//> expect 0 0 2 4 = 0 0 0 0
//> expect 2 0 2 4 = 1 1 1 1
