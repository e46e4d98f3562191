// #pragma pack_matrix decides what a register holds, unless the declaration says.
#pragma pack_matrix(row_major)
float2x2 Rows : register(c0);
column_major float2x2 Columns : register(c2);
float4 shade(float4 uv : TEXCOORD0) : COLOR { return float4(Rows[0] * uv.w, Columns[0] * uv.w); }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> apply
//> register ps c0 1 2 0 0 3 4 0 0 5 6 0 0 7 8 0 0
//> redraw
//> expect = 1 2 5 7
//> skip mojoshader it keeps its own registers
