// A point's size is its PSIZE or else PointSize. Scaled, it is height * size / sqrt(A + B * d + C * d * d), which here is
// 8 * 0.75 / sqrt(1 + 4 * 0.5 + 4 * 0.25) = 3.
technique
{
    pass { Lighting = false; }
    pass Scaled { PointSize = 0.75; PointScaleEnable = true; PointScale_A = 1; PointScale_B = 4; PointScale_C = 4; }
}

//> target 8x8
//> vertices point-list POSITION:FLOAT3 PSIZE:FLOAT1 = 0 0 0.5  5
//> draw
//> expect 2 2 5 5 = 1 1 1 1
//> expect 1 4 = 0 0 0 0
//> clear color 0 0 0 0
//> vertices point-list POSITION:FLOAT3 = 0 0 0.5
//> draw Scaled
//> expect 3 3 3 3 = 1 1 1 1
//> expect 2 4 = 0 0 0 0
