// Each operation, on a stencil of eight bits.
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

//> state StencilEnable = true;

//> clear stencil 9
//> state StencilFunc = Always; StencilRef = 77; StencilPass = Keep;
//> draw change
//> clear color 0 0 0 0
//> set Expected 9
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 9
//> state StencilFunc = Always; StencilRef = 77; StencilPass = Zero;
//> draw change
//> clear color 0 0 0 0
//> set Expected 0
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 9
//> state StencilFunc = Always; StencilRef = 77; StencilPass = Replace;
//> draw change
//> clear color 0 0 0 0
//> set Expected 77
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 9
//> state StencilFunc = Always; StencilRef = 77; StencilPass = IncrSat;
//> draw change
//> clear color 0 0 0 0
//> set Expected 10
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 255
//> state StencilFunc = Always; StencilRef = 77; StencilPass = IncrSat;
//> draw change
//> clear color 0 0 0 0
//> set Expected 255
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 9
//> state StencilFunc = Always; StencilRef = 77; StencilPass = DecrSat;
//> draw change
//> clear color 0 0 0 0
//> set Expected 8
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 0
//> state StencilFunc = Always; StencilRef = 77; StencilPass = DecrSat;
//> draw change
//> clear color 0 0 0 0
//> set Expected 0
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 9
//> state StencilFunc = Always; StencilRef = 77; StencilPass = Invert;
//> draw change
//> clear color 0 0 0 0
//> set Expected 246
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 255
//> state StencilFunc = Always; StencilRef = 77; StencilPass = Incr;
//> draw change
//> clear color 0 0 0 0
//> set Expected 0
//> draw probe
//> expect = 1 1 1 1

//> clear stencil 0
//> state StencilFunc = Always; StencilRef = 77; StencilPass = Decr;
//> draw change
//> clear color 0 0 0 0
//> set Expected 255
//> draw probe
//> expect = 1 1 1 1
