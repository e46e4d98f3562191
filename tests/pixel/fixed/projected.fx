// The last of the counted numbers divides the others.
technique
{
    pass { Lighting = false; TextureTransformFlags[0] = Count2; }
    pass Three { TextureTransformFlags[0] = Count3 | Projected; }
    pass Four { TextureTransformFlags[0] = Count4 | Projected; }
}

//> texture ramp 4x1 = 0.1 0 0 1  0.2 0 0 1  0.3 0 0 1  0.4 0 0 1
//> bind s0 ramp
//> vertices point-list POSITION:FLOAT3 TEXCOORD0:FLOAT4 = 0 0 0.5  0.875 0.5 2 8
//> draw
//> expect 2 2 = 0.4 0 0 1
//> draw Three
//> expect 2 2 = 0.2 0 0 1
//> draw Four
//> expect 2 2 = 0.1 0 0 1
