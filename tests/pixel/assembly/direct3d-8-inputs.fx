// With no dcl, v0 is the position, v3 the normal, v5 the diffuse colour and v7 the first texture coordinate.
PixelShader Show = asm {
    ps_2_0
    dcl t0
    mov oC0, t0
};
technique
{
    pass
    {
        VertexShader = asm {
            vs.1.0
            mov oPos, v0 ; no declarations
            mov oT0.xy, v7
            mov oT0.z, v3
            mov oT0.w, v5.x
        };
        PixelShader = (Show);
    }
}

//> draw 0
//> expect 1 2 = 0.375 0.625 -1 1
