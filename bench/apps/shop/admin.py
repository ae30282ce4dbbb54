"""The shop's admin pages. Short pages make the lists paginate."""

# ModelAdmin is generic in the stubs but cannot be subscripted at run time.
# mypy: disable-error-code="type-arg"

from django.contrib import admin

from bench.apps.shop.models import Category, Customer, Order, Product, Supplier

admin.site.site_header = "Larkspur Home administration"
admin.site.site_title = "Larkspur Home admin"


@admin.register(Category)
class CategoryAdmin(admin.ModelAdmin):
    ordering = ("name",)


@admin.register(Supplier)
class SupplierAdmin(admin.ModelAdmin):
    list_display = ("name", "country", "email", "preferred")
    list_filter = ("country", "preferred")
    search_fields = ("name", "email")
    ordering = ("name",)


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ("name", "sku", "category", "price", "stock", "published")
    list_filter = ("category", "published", "supplier")
    search_fields = ("name", "sku")
    ordering = ("name",)
    list_per_page = 20


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ("name", "email", "city", "tier", "newsletter")
    list_filter = ("tier", "newsletter")
    search_fields = ("name", "email", "city")
    ordering = ("name",)
    list_per_page = 20


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ("reference", "customer", "product", "quantity", "status", "placed_on")
    list_filter = ("status", "gift_wrap")
    search_fields = ("reference", "customer__name", "product__name")
    autocomplete_fields = ("customer",)
    date_hierarchy = "placed_on"
    ordering = ("-placed_on",)
    list_per_page = 20
