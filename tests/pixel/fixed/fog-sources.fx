// With no fog mode, and always for XYZRHW vertices, the factor is the specular alpha. Table fog wins over both. It goes
// by z under an affine projection, and otherwise by w.
float4x4 Perspective = {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 0.5, 1,  0, 0, 0, 0};
technique
{
    pass { Lighting = false; FogEnable = true; FogColor = 0xFF0000FF; FogStart = 0; FogEnd = 2; }
    pass Vertex { FogVertexMode = Linear; }
    pass Table { FogTableMode = Linear; }
    pass Eye { ProjectionTransform = (Perspective); ZEnable = false; }
}

//> vertices point-list POSITION:FLOAT3 COLOR1:FLOAT4 = 0 0 0.5  0 0 0 0.125
//> draw
//> expect 2 2 = 0.125 0.125 1 1
//> vertices point-list POSITIONT:FLOAT4 COLOR1:FLOAT4 = 2 2 0.5 1  0 0 0 0.375
//> draw Vertex
//> expect 2 2 = 0.375 0.375 1 1
//> draw Table
//> expect 2 2 = 0.75 0.75 1 1
//> vertices point-list POSITION:FLOAT3 = 0 0 1.5
//> draw Eye
//> expect 2 2 = 0.25 0.25 1 1
