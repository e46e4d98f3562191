<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/effigy/languages">
    <file>hlsl.lang</file>
  </gresource>
</gresources>
