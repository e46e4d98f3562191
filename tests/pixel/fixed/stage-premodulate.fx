// Premodulate passes Arg1 on, and the next stage sees it multiplied by that stage's texture.
technique
{
    pass { Lighting = false; ColorOp[0] = Premodulate; ColorOp[1] = Add; ColorArg1[1] = TFactor; TextureFactor = 0x330000; }
}

//> texture first 1x1 = 0.5 0.5 1 1
//> texture second 1x1 = 0.5 1 0.25 1
//> bind s0 first
//> bind s1 second
//> draw
//> expect = 0.45 0.5 0.25 1
