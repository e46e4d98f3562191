// Each operation of a stage, clamped to 0..1. Arg1 is the texture, Arg2 the diffuse colour, and Arg0 the factor
// (0.2, 0.4, 0.6, 0.8). The stage before leaves a current alpha of 0.6.
technique
{
    pass
    {
        Lighting = false;
        TextureFactor = 0xCC336699;
        Constant[0] = 0x99993300;
        ColorOp[0] = SelectArg1;
        ColorArg1[0] = Constant;
        AlphaArg1[0] = Constant;
        ColorArg0[1] = TFactor;
        ColorArg2[1] = Diffuse;
        AlphaArg0[1] = TFactor;
        AlphaArg2[1] = Diffuse;
    }
}

//> texture paint 1x1 = 0.5 0.25 0.75 0.25
//> bind s1 paint
//> vertices point-list POSITION:FLOAT3 COLOR0:FLOAT4 = 0 0 0.5  0.25 0.5 0.875 0.75
//> apply

//> state ColorOp[1] = SelectArg1; AlphaOp[1] = SelectArg1;
//> redraw
//> expect 2 2 = 0.5 0.25 0.75 0.25

//> state ColorOp[1] = SelectArg2; AlphaOp[1] = SelectArg2;
//> redraw
//> expect 2 2 = 0.25 0.5 0.875 0.75

//> state ColorOp[1] = Modulate; AlphaOp[1] = Modulate;
//> redraw
//> expect 2 2 = 0.125 0.125 0.65625 0.1875

//> state ColorOp[1] = Modulate2x; AlphaOp[1] = Modulate2x;
//> redraw
//> expect 2 2 = 0.25 0.25 1 0.375

//> state ColorOp[1] = Modulate4x; AlphaOp[1] = Modulate4x;
//> redraw
//> expect 2 2 = 0.5 0.5 1 0.75

//> state ColorOp[1] = Add; AlphaOp[1] = Add;
//> redraw
//> expect 2 2 = 0.75 0.75 1 1

//> state ColorOp[1] = AddSigned; AlphaOp[1] = AddSigned;
//> redraw
//> expect 2 2 = 0.25 0.25 1 0.5

//> state ColorOp[1] = AddSigned2x; AlphaOp[1] = AddSigned2x;
//> redraw
//> expect 2 2 = 0.5 0.5 1 1

//> state ColorOp[1] = Subtract; AlphaOp[1] = Subtract;
//> redraw
//> expect 2 2 = 0.25 0 0 0

//> state ColorOp[1] = AddSmooth; AlphaOp[1] = AddSmooth;
//> redraw
//> expect 2 2 = 0.625 0.625 0.96875 0.8125

//> state ColorOp[1] = BlendDiffuseAlpha; AlphaOp[1] = BlendDiffuseAlpha;
//> redraw
//> expect 2 2 = 0.4375 0.3125 0.78125 0.375

//> state ColorOp[1] = BlendTextureAlpha; AlphaOp[1] = BlendTextureAlpha;
//> redraw
//> expect 2 2 = 0.3125 0.4375 0.84375 0.625

//> state ColorOp[1] = BlendFactorAlpha; AlphaOp[1] = BlendFactorAlpha;
//> redraw
//> expect 2 2 = 0.45 0.3 0.775 0.35

//> state ColorOp[1] = BlendTextureAlphaPM; AlphaOp[1] = BlendTextureAlphaPM;
//> redraw
//> expect 2 2 = 0.6875 0.625 1 0.8125

//> state ColorOp[1] = BlendCurrentAlpha; AlphaOp[1] = BlendCurrentAlpha;
//> redraw
//> expect 2 2 = 0.4 0.35 0.8 0.45

//> state ColorOp[1] = MultiplyAdd; AlphaOp[1] = MultiplyAdd;
//> redraw
//> expect 2 2 = 0.325 0.525 1 0.9875

//> state ColorOp[1] = Lerp; AlphaOp[1] = Lerp;
//> redraw
//> expect 2 2 = 0.3 0.4 0.8 0.35

//> state ColorOp[1] = ModulateAlpha_AddColor; AlphaOp[1] = SelectArg2;
//> redraw
//> expect 2 2 = 0.5625 0.375 0.96875 0.75

//> state ColorOp[1] = ModulateColor_AddAlpha; AlphaOp[1] = SelectArg2;
//> redraw
//> expect 2 2 = 0.375 0.375 0.90625 0.75

//> state ColorOp[1] = ModulateInvAlpha_AddColor; AlphaOp[1] = SelectArg2;
//> redraw
//> expect 2 2 = 0.6875 0.625 1 0.75

//> state ColorOp[1] = ModulateInvColor_AddAlpha; AlphaOp[1] = SelectArg2;
//> redraw
//> expect 2 2 = 0.375 0.625 0.46875 0.75

//> state ColorOp[1] = DotProduct3; AlphaOp[1] = SelectArg2;
//> redraw
//> expect 2 2 = 0.375 0.375 0.375 0.375
