// With no vertex shader, planes are in world space.
float4 shade() : COLOR { return 1; }
technique
{
    pass
    {
        // A vertex at x lies at x + 10 in the world, at -x for the eye, and at -2x in clip space.
        WorldTransform[0] = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1);
        ViewTransform = float4x4(-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1);
        ProjectionTransform = float4x4(2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
        CullMode = None;
        ClipPlaneEnable = ClipPlane1;
        PixelShader = compile ps_2_0 shade();
    }
}

//> clip-plane 1 1 0 0 -9.875
//> draw
//> expect =
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
