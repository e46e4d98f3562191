// All eight stages add their texture to the diffuse colour. A stage that is disabled, or lacks its texture, is the end.
#define ADD(n) ColorOp[n] = Add; AlphaOp[n] = SelectArg2;
technique
{
    pass { Lighting = false; ADD(0) ADD(1) ADD(2) ADD(3) ADD(4) ADD(5) ADD(6) ADD(7) }
    pass Cut { ColorOp[2] = Disable; }
    pass None { ColorOp[0] = Disable; }
}

//> texture flat 1x1 = 0.1 0 0 0
//> texture box 1x1 cube = 0 0.1 0 0  0 0.2 0 0  0 0.3 0 0  0 0.4 0 0  0 0.5 0 0  0 0.6 0 0
//> texture block 1x1x2 = 0 0 0.1 0  0 0 0.2 0
//> bind s0 flat
//> bind s1 flat
//> bind s2 flat
//> bind s3 flat
//> bind s4 flat
//> bind s5 flat
//> bind s6 box
//> bind s7 block
//> vertices point-list POSITION:FLOAT3 COLOR0:FLOAT4 TEXCOORD6:FLOAT3 TEXCOORD7:FLOAT3 = 0 0 0.5  0 0 0 0.5  0 -1 0  0 0 0.75
//> draw
//> expect 2 2 = 0.6 0.4 0.2 0.5
//> bind s4 none
//> redraw
//> expect 2 2 = 0.4 0 0 0.5
//> draw Cut
//> expect 2 2 = 0.2 0 0 0.5
//> draw None
//> expect 2 2 = 0 0 0 0.5
