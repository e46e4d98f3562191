// Normals go through the inverse transpose of world times view. This world scales z by 2 and shears x into z, which
// takes the normal (0, 0, -1) to (0.375, 0, -0.5), of length 0.625.
float4x4 World = {1, 0, 0.75, 0,  0, 1, 0, 0,  0, 0, 2, 0,  0, 0, 0, 1};
float4 show(float3 normal : TEXCOORD0) : COLOR { return float4(normal, 1); }
technique
{
    pass { WorldTransform[0] = (World); TexCoordIndex[0] = CameraSpaceNormal; PixelShader = compile ps_2_0 show(); }
    pass Unit { NormalizeNormals = true; }
}

//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 = 0 0 0.25  0 0 -1
//> draw
//> expect 2 2 = 0.375 0 -0.5 1
//> draw Unit
//> expect 2 2 = 0.6 0 -0.8 1
