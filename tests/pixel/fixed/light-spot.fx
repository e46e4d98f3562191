// The cones' half angles have the cosines 0.9 and 0.5. At a cosine of 0.8 the factor is ((0.8 - 0.5) / 0.4) ^ 2.
float3 Direction = {0, 0, 1};
technique
{
    pass
    {
        MaterialDiffuse = {1, 1, 1, 1};
        LightType[0] = Spot;
        LightDiffuse[0] = {1, 0.5, 0, 0};
        LightPosition[0] = {0, 0, -1};
        LightDirection[0] = (Direction);
        LightRange[0] = 10;
        LightAttenuation0[0] = 1;
        LightTheta[0] = 0.9020536;
        LightPhi[0] = 2.0943951;
        LightFalloff[0] = 2;
        LightEnable[0] = true;
    }
}

//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 = 0 0 0.5  0 0 -1
//> draw
//> expect 2 2 = 1 0.5 0 1
//> set Direction 3 0 4
//> draw
//> expect 2 2 = 0.5625 0.28125 0 1
//> set Direction 12 0 5
//> draw
//> expect 2 2 = 0 0 0 1
