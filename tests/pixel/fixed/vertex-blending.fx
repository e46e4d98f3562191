// World n moves a vertex along x. The last matrix takes the weight that the others leave.
#define MOVE(x) {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  x, 0, 0, 1}
float4x4 A = MOVE(1), B = MOVE(10), C = MOVE(100), D = MOVE(1000), E = MOVE(-40);
float4x4 Squash = {0, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1};
float4 show(float3 position : TEXCOORD0) : COLOR { return position.x; }
technique
{
    pass
    {
        WorldTransform[0] = (A);
        WorldTransform[1] = (B);
        WorldTransform[2] = (C);
        WorldTransform[3] = (D);
        WorldTransform[9] = (E);
        ProjectionTransform = (Squash);
        TexCoordIndex[0] = CameraSpacePosition;
        PixelShader = compile ps_2_0 show();
    }
    pass One { VertexBlend = 1Weights; }
    pass Three { VertexBlend = 3Weights; }
    pass Indexed { IndexedVertexBlendEnable = true; }
    pass IndexAlone { VertexBlend = 0Weights; }
}

//> vertices point-list POSITION:FLOAT3 BLENDWEIGHT:FLOAT3 BLENDINDICES:UBYTE4 = 0 0 0.5  0.5 0.25 0.125  9 2 200 0
//> draw
//> expect 2 2 = 1 1 1 1
//> draw One
//> expect 2 2 = 5.5 _ _ _
//> draw Three
//> expect 2 2 = 140.5 _ _ _

// World 200 is still the identity.
//> draw Indexed
//> expect 2 2 = 5.125 _ _ _
//> draw IndexAlone
//> expect 2 2 = -40 _ _ _

// Indices in a D3DCOLOR go from its lowest byte up.
//> vertices point-list POSITION:FLOAT3 BLENDINDICES:D3DCOLOR = 0 0 0.5  0x00010902
//> redraw
//> expect 2 2 = 100 _ _ _
