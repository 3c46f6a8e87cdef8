{# Columns to rows, the same way on every engine: cross join the names, then pick by name. #}

{% macro one_row_each(names, column) -%}
    (values ('{{ names | join("'), ('") }}')) as each_{{ column }} ({{ column }})
{%- endmacro %}


{# `expression` holds @ where the name goes. #}
{% macro by_name(column, names, expression='@') -%}
    case {{ column }}
        {%- for name in names %} when '{{ name }}' then {{ expression | replace('@', name) }}{% endfor %}
    end
{%- endmacro %}
