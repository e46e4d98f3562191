// The five texture loads of shader model 3, a swizzled sampler, and cube and volume samplers.
VertexShader Place = asm {
    vs_3_0
    dcl_position v0
    dcl_texcoord v1
    dcl_position o0
    dcl_texcoord o1
    mov o0, v0
    mov o1, v1
};
technique
{
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl_texcoord v0.xy
            dcl_2d s0
            texld oC0, v0, s0.wzyx
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl_2d s0
            def c0, 3, 1, 0, 4
            texldp oC0, c0, s0
        };
    }
    pass
    {
        MipFilter[1] = Point;
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl_2d s1
            def c0, 0.25, 0.25, 0, 1
            texldl oC0, c0, s1
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl_texcoord v0.xy
            dcl_2d s1
            def c0, 0, 0, 0, 2
            mov r0, c0
            mov r0.xy, v0
            texldb oC0, r0, s1
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl_texcoord v0.xy
            dcl_2d s1
            def c0, 1, 0, 0, 0
            mov r0, c0
            texldd oC0, v0, s1, r0, r0.yxzw
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl_cube s2
            dcl_volume s3
            def c0, 0.25, 0.25, 0.75, 0
            texld r0, c0, s2
            texld r1, c0, s3
            add oC0, r0, r1
        };
    }
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_texcoord o1
            dcl_2d s0
            def c0, 0.25, 0.75, 0, 0
            mov o0, v0
            texldl r0, c0, s0
            mov o1, r0
        };
        PixelShader = asm {
            ps_3_0
            dcl_texcoord v0
            mov oC0, v0
        };
    }
}

//> texture Ramp 2x2 = 1 0 0 1  0 1 0 1  0 0 1 1  0.25 0.75 0.5 0.25
//> texture Levels 2x2 levels 2 = 1 1 1 1  1 1 1 1  1 1 1 1  1 1 1 1  5 6 7 8
//> texture Cube 1x1 cube = 1 0 0 0  2 0 0 0  3 0 0 0  4 0 0 0  5 0 0 0  6 0 0 0
//> texture Volume 1x1x2 = 0 10 0 0  0 20 0 0
//> bind s0 Ramp
//> bind s1 Levels
//> bind s2 Cube
//> bind s3 Volume
//> bind vs0 Ramp
//> draw 0
//> expect 3 3 = 0.25 0.5 0.75 0.25
//> expect 3 0 = 1 0 1 0
//> draw 1
//> expect = 0 1 0 1
//> draw 2
//> expect = 5 6 7 8
//> draw 3
//> expect = 5 6 7 8
//> draw 4
//> expect = 5 6 7 8
//> draw 5
//> expect = 5 20 0 0
//> draw 6
//> expect = 0 0 1 1
