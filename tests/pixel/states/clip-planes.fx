// With a vertex shader, planes are in clip space. What lies on the negative side of any enabled one goes.
float4 place(float4 position : POSITION) : POSITION { return position; }
float4 shade() : COLOR { return 1; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> clip-plane 0 1 0 0 0.75
//> clip-plane 2 0 0 0 -1
//> clip-plane 5 0 1 0 0.25
//> state ClipPlaneEnable = ClipPlane0 | ClipPlane5;
//> draw
//> expect =
//>   0 0 0 0  1 1 1 1  1 1 1 1  1 1 1 1
//>   0 0 0 0  1 1 1 1  1 1 1 1  1 1 1 1
//>   0 0 0 0  1 1 1 1  1 1 1 1  1 1 1 1
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0

// The depth of 0.5 counts as Direct3D has it.
//> clear color 0 0 0 0 depth 1
//> clip-plane 0 -1 0 1 -0.75
//> state ClipPlaneEnable = ClipPlane0;
//> draw
//> expect =
//>   1 1 1 1  1 1 1 1  0 0 0 0  0 0 0 0
//>   1 1 1 1  1 1 1 1  0 0 0 0  0 0 0 0
//>   1 1 1 1  1 1 1 1  0 0 0 0  0 0 0 0
//>   1 1 1 1  1 1 1 1  0 0 0 0  0 0 0 0
//> clear color 0 0 0 0 depth 1
//> state Clipping = false;
//> draw
//> expect = 1 1 1 1
