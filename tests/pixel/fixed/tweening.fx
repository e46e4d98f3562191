// The position and the normal go a quarter of the way to the second of each.
float4 show(float3 normal : TEXCOORD0) : COLOR { return float4(normal, 1); }
technique
{
    pass
    {
        VertexBlend = Tweening;
        TweenFactor = 0.25;
        TexCoordIndex[0] = CameraSpaceNormal;
        PixelShader = compile ps_2_0 show();
    }
}

//> vertices point-list POSITION0:FLOAT3 POSITION1:FLOAT3 NORMAL0:FLOAT3 NORMAL1:FLOAT3 = 0 0 0.5  2 0 0.5  1 0 0  0 1 0
//> draw
//> expect 3 2 = 0.75 0.25 0 1
