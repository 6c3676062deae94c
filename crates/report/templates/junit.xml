<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="fewest verify">
{%- for suite in suites %}
  <testsuite name="{{ suite.name }}" tests="{{ suite.cases.len() }}" failures="{{ suite.count("failure") }}" errors="{{ suite.count("error") }}" skipped="{{ suite.count("skipped") }}">
  {%- for case in suite.cases %}
    <testcase classname="{{ suite.name }}" name="{{ case.name }}" time="{{ case.seconds }}">
    {%- if let Some((element, message)) = case.outcome -%}
      <{{ element }} message="{{ message.lines().next().unwrap_or_default() }}">{{ message }}</{{ element }}>
    {%- endif -%}
    </testcase>
  {%- endfor %}
  </testsuite>
{%- endfor %}
</testsuites>
