<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.warpgauge.Warpgauge</id>
  <name>Warpgauge</name>
  <summary>Check and compare GPUs</summary>
  <summary xml:lang="ja">GPU の点検と比較</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <description>
    <p>
      Warpgauge measures memory, transfers, matrix multiplication and n-body speed, checks every answer, and says whether
      each figure is normal for the card. It tests a new card for stability, finds the slow one in a lab, and runs a show
      of colliding galaxies for open days.
    </p>
  </description>
  <launchable type="desktop-id">warpgauge.desktop</launchable>
  <provides>
    <binary>warpgauge</binary>
    <binary>warpgauge-cli</binary>
    <binary>warpgauge-show</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
