// The highlight is (N.H) ^ power, added after the texture stages. From the vertex, the light is along (0.6, 0, -0.8).
// A local viewer is along (-0.6, 0, -0.8), so N.H = 1. A distant one is along (0, 0, -1), so (N.H) ^ 4 = 0.9 ^ 2.
technique
{
    pass
    {
        MaterialDiffuse = {0, 0, 0, 1};
        MaterialSpecular = {1, 0.5, 0, 0};
        MaterialPower = 4;
        LightType[0] = Directional;
        LightSpecular[0] = {0.5, 0.5, 0.5, 0};
        LightDirection[0] = {-3, 0, 4};
        LightEnable[0] = true;
    }
    pass Local { SpecularEnable = true; }
    pass Distant { LocalViewer = false; }
    pass Behind { LightDirection[0] = {-4, 0, -1}; }
}

//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 = 0.5 0 2/3  0 0 -1
//> draw
//> expect 3 2 = 0 0 0 1
//> draw Local
//> expect 3 2 = 0.5 0.25 0 1
//> draw Distant
//> expect 3 2 = 0.405 0.2025 0 1
//> draw Behind
//> expect 3 2 = 0 0 0 1
