// XYZRHW vertices are in pixels whose centres are whole numbers. They are neither transformed nor lit, and they skip a
// vertex shader.
float4x4 Far = {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  9, 9, 9, 1};
float4 vanish() : POSITION { return float4(9, 9, 9, 1); }
float4 show(float2 uv : TEXCOORD0) : COLOR { return float4(uv, 0, 1); }
technique
{
    pass { WorldTransform[0] = (Far); }
    pass Shaded { VertexShader = compile vs_2_0 vanish(); PixelShader = compile ps_2_0 show(); }
}

//> vertices triangle-strip POSITIONT:FLOAT4 COLOR0:FLOAT4 = 0.5 0.5 0 1 0 1 0 1   2.5 0.5 0 1 0 1 0 1
//> 0.5 1.5 0 1 0 1 0 1   2.5 1.5 0 1 0 1 0 1
//> draw
//> expect 0 1 4 1 = 0 0 0 0  0 1 0 1  0 1 0 1  0 0 0 0
//> expect 0 0 4 1 = 0 0 0 0
//> expect 0 2 4 1 = 0 0 0 0

// Positions count from the target's corner, not the viewport's.
//> clear color 0 0 0 0
//> viewport 2 1 2 2
//> redraw
//> expect 0 1 4 1 = 0 0 0 0  0 0 0 0  0 1 0 1  0 0 0 0

// Halfway across, u is (0 * 1 + 1 * 3) / (1 + 3).
//> viewport 0 0 4 4
//> vertices triangle-strip POSITIONT:FLOAT4 TEXCOORD0:FLOAT2 = 0 -1 0 1 0 0   4 -1 0 3 1 0   0 5 0 1 0 0   4 5 0 3 1 0
//> draw Shaded
//> expect 2 2 = 0.75 0 0 1
