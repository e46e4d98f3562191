// The light is 5 from the vertex, with N.L = 0.8, so it gives 0.8 / (0.5 + 0.2 * 5 + 0.02 * 25). The view moves both.
float Range = 5.5;
float4x4 View = {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  -2, 0, 0, 1};
technique
{
    pass
    {
        ViewTransform = (View);
        MaterialDiffuse = {1, 1, 0, 1};
        MaterialAmbient = {0, 0, 1, 0};
        LightType[0] = Point;
        LightDiffuse[0] = {1, 0.5, 0, 0};
        LightAmbient[0] = {0, 0, 1, 0};
        LightPosition[0] = {5, 0, -3.5};
        LightRange[0] = (Range);
        LightAttenuation0[0] = 0.5;
        LightAttenuation1[0] = 0.2;
        LightAttenuation2[0] = 0.02;
        LightEnable[0] = true;
    }
}

//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 = 2 0 0.5  0 0 -1
//> draw
//> expect 2 2 = 0.4 0.2 0.5 1
//> set Range 4.5
//> draw
//> expect 2 2 = 0 0 0 1
