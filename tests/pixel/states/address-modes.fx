// The eight pixels read texels -3 to 4 of a texture of two, along one axis at a time.
sampler2D Plane : register(s0);
sampler3D Volume : register(s0);
float3 Axis;
float3 place(float u) { return lerp(0.5, u * 4 - 1.5, Axis); }
float4 plane(float2 uv : TEXCOORD0) : COLOR { return tex2D(Plane, place(uv.x).xy); }
float4 volume(float2 uv : TEXCOORD0) : COLOR { return tex3D(Volume, place(uv.x)); }
technique
{
    pass plane { PixelShader = compile ps_2_0 plane(); }
    pass volume { PixelShader = compile ps_2_0 volume(); }
}

//> target 8x1
//> state BorderColor[0] = 0xCC336699;

//> texture along_u 2x1 = 1 0 0 0  2 0 0 0
//> bind s0 along_u
//> set Axis 1 0 0
//> state AddressU[0] = Wrap;
//> draw plane
//> expect = 2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _
//> state AddressU[0] = Mirror;
//> draw plane
//> expect = 2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _
//> state AddressU[0] = Border;
//> draw plane
//> expect = 0.2 _ _ _  0.2 _ _ _  0.2 _ _ _  1 _ _ _  2 _ _ _  0.2 _ _ _  0.2 _ _ _  0.2 _ _ _
//> state AddressU[0] = MirrorOnce;
//> draw plane
//> expect = 2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _
//> state AddressU[0] = Clamp;
//> draw plane
//> expect = 1 _ _ _  1 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _

//> texture along_v 1x2 = 1 0 0 0  2 0 0 0
//> bind s0 along_v
//> set Axis 0 1 0
//> state AddressV[0] = Wrap;
//> draw plane
//> expect = 2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _
//> state AddressV[0] = Mirror;
//> draw plane
//> expect = 2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _
//> state AddressV[0] = Border;
//> draw plane
//> expect = 0.2 _ _ _  0.2 _ _ _  0.2 _ _ _  1 _ _ _  2 _ _ _  0.2 _ _ _  0.2 _ _ _  0.2 _ _ _
//> state AddressV[0] = MirrorOnce;
//> draw plane
//> expect = 2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _
//> state AddressV[0] = Clamp;
//> draw plane
//> expect = 1 _ _ _  1 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _

//> texture along_w 1x1x2 = 1 0 0 0  2 0 0 0
//> bind s0 along_w
//> set Axis 0 0 1
//> state AddressW[0] = Wrap;
//> draw volume
//> expect = 2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _  2 _ _ _  1 _ _ _
//> state AddressW[0] = Mirror;
//> draw volume
//> expect = 2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _
//> state AddressW[0] = Border;
//> draw volume
//> expect = 0.2 _ _ _  0.2 _ _ _  0.2 _ _ _  1 _ _ _  2 _ _ _  0.2 _ _ _  0.2 _ _ _  0.2 _ _ _
//> state AddressW[0] = MirrorOnce;
//> draw volume
//> expect = 2 _ _ _  2 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _
//> state AddressW[0] = Clamp;
//> draw volume
//> expect = 1 _ _ _  1 _ _ _  1 _ _ _  1 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _  2 _ _ _
