// emissive + ambient * (global + the light's) + diffuse * light * N.L, where N.L = 0.8. Alpha is the diffuse alpha.
float3 Direction = {0, 6, 8};
technique
{
    pass
    {
        MaterialDiffuse = {0.5, 0.25, 1, 0.75};
        MaterialAmbient = {0.5, 0.5, 0, 0};
        MaterialEmissive = {0, 0, 0.125, 0};
        Ambient = 0xFF330000;
        ColorVertex = false;
        LightType[3] = Directional;
        LightDiffuse[3] = {1, 1, 0.5, 0};
        LightAmbient[3] = {0, 0.25, 0, 0};
        LightDirection[3] = (Direction);
        LightEnable[3] = true;
    }
    pass Second
    {
        LightType[0] = Directional;
        LightDiffuse[0] = {2, 1, 0, 0};
        LightDirection[0] = {0, 0, 1};
        LightEnable[0] = true;
    }
}

//> draw
//> expect = 0.5 0.325 0.525 0.75
//> set Direction 0 0 -1
//> commit
//> redraw
//> expect = 0.1 0.125 0.125 0.75

// Lights add up, and the sum is clamped.
//> draw Second
//> expect = 1 0.375 0.125 0.75
