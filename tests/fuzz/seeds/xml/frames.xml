<caseframedata>
<entry headword="もらう/もらう" predtype="動">
<caseframe id="もらう/もらう:動1" frequency="9">
<argument case="ヲ格"><component frequency="4">犬/いぬ</component>
<component frequency="1.5">&lt;数量&gt;+匹/ひき</component></argument>
</caseframe>
</entry>
<entry headword="焼く/やく"><caseframe id="焼く/やく:動1" frequency="2"/></entry>
</caseframedata>
