float4 Tint = { 1, 0.2, 0.6, 1 };
