// The z of an XYZRHW vertex is its depth, and it is not clipped while the depth test is off. An RHW of 0 still draws.
technique { pass {} pass Flat { ZEnable = false; } }

//> clear depth 0.5
//> vertices point-list POSITIONT:FLOAT4 = 0 0 0.4 1   1 0 0.6 1   2 0 0.4 0
//> draw
//> expect 0 0 3 1 = 1 1 1 1  0 0 0 0  1 1 1 1
//> vertices point-list POSITIONT:FLOAT4 = 0 1 -3 1   1 1 7 1
//> draw Flat
//> expect 0 1 2 1 = 1 1 1 1
