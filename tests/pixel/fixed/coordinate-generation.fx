// With a pixel shader and no vertex shader, each stage's TexCoordIndex still says what its coordinate is.
float4 show(float4 at : TEXCOORD1) : COLOR { return at; }
technique
{
    pass { TexCoordIndex[1] = 0; PixelShader = compile ps_2_0 show(); }
    pass Missing { TexCoordIndex[1] = 5; }
    pass Position { TexCoordIndex[1] = CameraSpacePosition; }
    pass Reflection { TexCoordIndex[1] = CameraSpaceReflectionVector; }
    pass Sphere { TexCoordIndex[1] = SphereMap; }
    pass Distant { TexCoordIndex[1] = CameraSpaceReflectionVector; LocalViewer = false; }
}

//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 TEXCOORD0:FLOAT2 = 0 0 0.5  0.6 0 -0.8  3 4
//> draw
//> expect 2 2 = 3 4 0 1
//> draw Missing
//> expect 2 2 = 0 0 0 1
//> draw Position
//> expect 2 2 = 0 0 0.5 1

// R = 2 * (E.N) * N - E, with E = (0, 0, -1). Seen head on, a sphere map is read at N.xy / 2 + 0.5.
//> draw Reflection
//> expect 2 2 = 0.96 0 -0.28 1
//> draw Sphere
//> expect 2 2 = 0.8 0.5 _ _

// Off the axis, E is (-0.6, 0, -0.8) for a local viewer alone.
//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 = 0.5 0 2/3  0 0 -1
//> draw Reflection
//> expect 3 2 = 0.6 0 -0.8 1
//> draw Distant
//> expect 3 2 = 0 0 -1 1
