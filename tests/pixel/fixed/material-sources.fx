// A material colour can come from a vertex colour, if the vertex has it and ColorVertex is on.
technique
{
    pass
    {
        MaterialDiffuse = {0.25, 0, 0, 0.25};
        LightType[0] = Directional;
        LightDiffuse[0] = {1, 1, 1, 1};
        LightDirection[0] = {0, 0, 1};
        LightEnable[0] = true;
    }
    pass Others
    {
        Ambient = 0xFF333333;
        DiffuseMaterialSource = Material;
        AmbientMaterialSource = Color1;
        EmissiveMaterialSource = Color2;
    }
    pass Off { ColorVertex = false; }
}

//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 = 0 0 0.5  0 0 -1
//> draw
//> expect 2 2 = 0.25 0 0 0.25
//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 COLOR0:FLOAT4 COLOR1:FLOAT4 = 0 0 0.5  0 0 -1  0 0.5 0 0.5  0 0 0.75 1
//> draw
//> expect 2 2 = 0 0.5 0 0.5
//> draw Others
//> expect 2 2 = 0.25 0.1 0.75 0.25
//> draw Off
//> expect 2 2 = 0.25 0 0 0.25
