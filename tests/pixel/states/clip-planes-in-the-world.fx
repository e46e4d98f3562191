// With no vertex shader, planes are in world space.
// A vertex at x lies at x + 10 in the world, at -x for the eye, and at -2x in clip space.
float4x4 World = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1};
float4x4 View = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1};
float4x4 Projection = {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
float4 shade() : COLOR { return 1; }
technique
{
    pass
    {
        WorldTransform[0] = <World>;
        ViewTransform = <View>;
        ProjectionTransform = <Projection>;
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
