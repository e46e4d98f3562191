<Effect name="tiles.fx" technique="Tiles">
  <Macros>
    <macro name="GRID" value="1"/>
  </Macros>
  <Variables>
    <matrix semantic="World">Placement</matrix>
    <matrix semantic="ViewProjection">Camera</matrix>
    <float semantic="Time">Clock</float>
    <float3 value="1 0.95 0.82">Daylight</float3>
    <float3 value="0.42 0.5 0.68">Skylight</float3>
  </Variables>
</Effect>
