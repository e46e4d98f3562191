// The matrix sees a 1 after the coordinate's last number: two numbers are moved by its third row, three by its fourth.
float4x4 Move = {2, 0, 0, 0,  0, 1, 0, 0,  10, 20, 30, 0,  100, 200, 300, 4};
float4 show(float4 at : TEXCOORD0) : COLOR { return at; }
technique
{
    pass { TextureTransform[0] = (Move); PixelShader = compile ps_2_0 show(); }
    pass Two { TextureTransformFlags[0] = Count2; }
    pass Four { TextureTransformFlags[0] = Count4; }
}

//> vertices point-list POSITION:FLOAT3 TEXCOORD0:FLOAT2 = 0 0 0.5  1 2
//> draw
//> expect 2 2 = 1 2 0 1
//> draw Two
//> expect 2 2 = 12 22 _ _
//> vertices point-list POSITION:FLOAT3 TEXCOORD0:FLOAT3 = 0 0 0.5  1 2 0.5
//> draw Four
//> expect 2 2 = 107 212 315 4

// XYZRHW vertices are not transformed at all.
//> vertices point-list POSITIONT:FLOAT4 TEXCOORD0:FLOAT2 = 2 2 0 1  1 2
//> redraw
//> expect 2 2 = 1 2 0 1
