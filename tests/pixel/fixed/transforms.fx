// World, view and projection apply in that order: x = ((0.25 * 2) - 1.5) / 2 and y = (0 + 1) / 2, which is pixel (1, 1).
float4x4 World = {2, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  0, 1, 0, 1};
float4x4 View = {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  -1.5, 0, 1, 1};
float4x4 Projection = {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 0.5, 1,  0, 0, 0, 0};
technique
{
    pass { Lighting = false; WorldTransform[0] = (World); ViewTransform = (View); ProjectionTransform = (Projection); }
}

//> vertices point-list POSITION:FLOAT3 = 0.25 0 1
//> draw
//> expect 1 1 = 1 1 1 1
//> expect 2 2 = 0 0 0 0
