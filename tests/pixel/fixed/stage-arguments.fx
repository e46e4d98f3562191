// Modifiers of an argument, the specular colour, and the temporary register, which starts at zero.
technique
{
    pass { Lighting = false; ColorOp[0] = SelectArg1; ColorArg1[0] = Specular; AlphaArg1[0] = Diffuse | Complement; }
    pass Alpha { ColorArg1[0] = Diffuse | AlphaReplicate | Complement; }
    pass Empty { ColorArg1[0] = Temp; AlphaArg1[0] = Temp; }
    pass Kept
    {
        ColorArg1[0] = Specular;
        AlphaArg1[0] = Specular;
        ResultArg[0] = Temp;
        ColorOp[1] = Subtract;
        ColorArg1[1] = Current;
        ColorArg2[1] = Temp;
        AlphaOp[1] = SelectArg1;
        AlphaArg1[1] = Temp;
    }
}

//> vertices point-list POSITION:FLOAT3 COLOR0:FLOAT4 COLOR1:FLOAT4 = 0 0 0.5  0.5 0.6 0.7 0.8  0.1 0.3 0.2 0.4
//> draw
//> expect 2 2 = 0.1 0.3 0.2 0.2
//> draw Alpha
//> expect 2 2 = 0.2 0.2 0.2 0.2
//> draw Empty
//> expect 2 2 = 0 0 0 0
//> draw Kept
//> expect 2 2 = 0.4 0.3 0.5 0.4
