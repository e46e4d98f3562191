// Each target has a mask of its own.
void shade(out float4 colors[4] : COLOR)
{
    colors[0] = 1;
    colors[1] = 2;
    colors[2] = 3;
    colors[3] = 4;
}
float4 first() : COLOR { return 7; }
technique { pass { PixelShader = compile ps_2_0 shade(); } pass { PixelShader = compile ps_2_0 first(); } }

//> refuse bare ColorWriteEnable
//> target 4x4 count 4
//> state ColorWriteEnable = Red; ColorWriteEnable1 = Green; ColorWriteEnable2 = Blue | Alpha;
//> draw
//> expect color = 1 0 0 0
//> expect color1 = 0 2 0 0
//> expect color2 = 0 0 3 3
//> expect color3 = 4 4 4 4
