// StencilFail, StencilZFail and StencilPass each serve one outcome of the two tests.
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
//> state StencilFunc = Never; StencilFail = Incr; StencilZFail = Zero; StencilPass = Invert;
//> draw change
//> expect = 0 0 0 0
//> state StencilFail = Keep;
//> clear color 0 0 0 0
//> set Expected 10
//> draw probe
//> expect = 1 1 1 1

//> state StencilFunc = Always; ZFunc = Never; StencilFail = Zero; StencilZFail = Decr; StencilPass = Invert;
//> draw change
//> state StencilFail = Keep;
//> clear color 0 0 0 0
//> set Expected 9
//> draw probe
//> expect = 1 1 1 1

// StencilMask hides bits from the test, and StencilWriteMask from the operation. Bits past the eighth are dropped.
//> clear stencil 0x5A
//> state StencilFunc = Equal; StencilRef = 0x1AA; StencilMask = 0x0F; StencilWriteMask = 0x30; StencilPass = Replace;
//> draw change
//> clear color 0 0 0 0
//> set Expected 0x6A
//> draw probe
//> expect = 1 1 1 1

// A clear goes by no mask, and a draw with the test off changes nothing.
//> clear stencil 3
//> state StencilEnable = false; StencilPass = Invert;
//> draw change
//> state StencilEnable = true;
//> clear color 0 0 0 0
//> set Expected 3
//> draw probe
//> expect = 1 1 1 1
