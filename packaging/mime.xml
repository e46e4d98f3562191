<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-direct3d-effect">
    <comment>Direct3D effect source</comment>
    <sub-class-of type="text/plain"/>
    <icon name="effigy-studio"/>
    <glob pattern="*.fx"/>
    <glob pattern="*.fxh"/>
  </mime-type>
  <mime-type type="application/x-direct3d-effect">
    <comment>Compiled Direct3D 9 effect</comment>
    <icon name="effigy-studio"/>
    <magic>
      <match type="little32" offset="0" value="0xFEFF0901"/>
    </magic>
    <glob pattern="*.fxb"/>
    <glob pattern="*.fxo"/>
  </mime-type>
</mime-info>
