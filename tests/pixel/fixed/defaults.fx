// With no states set, lighting is on with no light, and stage 0 multiplies any texture by the diffuse colour.
technique { pass {} pass Unlit { Lighting = false; } }

//> draw
//> expect = 0 0 0 1
//> draw Unlit
//> expect = 1 1 1 1
//> texture paint 1x1 = 0.5 0.25 1 0.75
//> bind s0 paint
//> vertices point-list POSITION:FLOAT3 COLOR0:FLOAT4 = 0 0 0.5  0.5 1 0.25 0.5
//> redraw
//> expect 2 2 = 0.25 0.25 0.25 0.75
