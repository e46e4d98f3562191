#include "tint.fxh"

#ifdef BRIGHT
float Brightness = BRIGHT;
#endif

float4 paint() : COLOR
{
    return Tint;
}

technique Glow {
    pass { PixelShader = compile ps_2_0 paint(); }
}
