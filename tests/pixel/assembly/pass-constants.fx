// A pass sets registers from parameters, and a def wins over it.
float4x4 Transform = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 };
float4 Tint = { 1, 20, 39, 58 };
technique
{
    pass
    {
        VertexShaderConstant4[0] = (Transform);
        PixelShaderConstant[2] = (Tint);
        PixelShaderConstant[3] = (Tint);
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            def c8, 1, 0, 0, 1
            mov oPos, v0
            mov r0, c8
            m4x4 oT0, r0, c0
        };
        PixelShader = asm {
            ps_2_0
            dcl t0
            def c3, 1, 1, 1, 1
            add r0, t0, c2
            add r0, r0, c3
            mov oC0, r0
        };
    }
}

//> draw 0
//> expect = 16 37 58 79
